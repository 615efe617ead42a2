"""Live rooms: the copies that a node keeps of the rooms in which it has clients."""
