"""`parlour group`: completing and marking group tables."""
