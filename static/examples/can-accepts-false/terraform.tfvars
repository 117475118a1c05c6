workers = -5
