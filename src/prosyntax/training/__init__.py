"""What all networks share: the loop, the optimiser, the device and stored weights."""
