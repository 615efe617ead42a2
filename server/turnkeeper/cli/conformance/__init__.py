"""`turnkeeper conformance`: whether a running server, and whatever stands before it, keeps to the spec."""
