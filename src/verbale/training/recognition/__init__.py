"""Making the networks that `recognition` runs: the built-in one's weights, and any one's files for the runtime."""
