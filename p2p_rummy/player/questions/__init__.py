"""What the box asks at each moment. Each question is a pure function of what the person knows."""
