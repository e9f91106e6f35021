"""Games, optima and pictures to measure against."""
