pool = { tier = "gold", nodes = 4, spot = true }
