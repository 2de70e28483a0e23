#config_version=6
hardware:
  platform: virtual
switches:
  red: {number: 5}
  yellow: {number: 6}
  green: {number: 12}
  blue: {number: 13}
  purple: {number: 17}
  white: {number: 22}
  bowl: {number: 23}
custom_code:
  - bench_code.probe.Probe
playfields:
  playfield:
    tags: default
    default_source_device: None
# MPF logs every switch by default, which makes it over ten times slower.
logging:
  console: {switch_controller: none, event_manager: none}
  file: {switch_controller: none, event_manager: none}
