"""`turnkeeper play` and `turnkeeper host`. It knows no rules: its commands come from the server's `describe`."""
