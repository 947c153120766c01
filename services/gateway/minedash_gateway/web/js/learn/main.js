/** The page at `/learn`. */
