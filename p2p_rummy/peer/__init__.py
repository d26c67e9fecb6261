"""One machine at one table. It is given messages and the time, and says what to store and send."""
