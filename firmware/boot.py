"""Runs before USB starts, and gives the Pico the product name by which catbox knows it."""

from machine import USBDevice

PRODUCT = "catbox display 16x8"
PRODUCT_FIELD = 15  # where a device descriptor holds the index of that name

usb = USBDevice()
serial = usb.builtin_driver = usb.BUILTIN_DEFAULT
usb.config(serial.desc_dev, serial.desc_cfg, {serial.desc_dev[PRODUCT_FIELD]: PRODUCT})
usb.active(True)
