"""The Pi's Wi-Fi, through NetworkManager."""
