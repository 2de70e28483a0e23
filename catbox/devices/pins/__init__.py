"""Back ends that turn pins into edges. `backends.open_pins` picks one."""
