"""Which statements and branches have run: `probe` counts into a `tally`, for the `report`."""
