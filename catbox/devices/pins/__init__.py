"""Back ends that turn pins into edges. `choose.open_pins` picks one."""
