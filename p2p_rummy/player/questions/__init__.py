"""What the box asks at each moment. Each is a pure function of what the person knows."""
