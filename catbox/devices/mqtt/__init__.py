"""The box on an MQTT broker: its events and scores, and Home Assistant's discovery."""
