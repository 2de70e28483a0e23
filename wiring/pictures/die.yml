# Written by `make wiring` from harnesses.py.
options: {fontname: Helvetica, color_mode: full, mini_bom_mode: false}
tweak:
  override:
    graph: {ranksep: '0.6'}
connectors:
  Pi:
    type: name, header pin
    pins: [19, 2, 6]
    pinlabels: [GPIO10, 5V, GND]
    show_pincount: false
  5V rail: {type: on the breadboard, style: simple, show_name: true}
  ground rail: {type: on the breadboard, style: simple, show_name: true}
  74AHCT125:
    type: level shifter, by leg
    pins: [2, 3, 14, 7, 1]
    pinlabels: ['1A, data in', '1Y, data out', VCC, GND, 1OE]
    show_pincount: false
    notes: 'Join legs 4, 5, 9, 10, 12

      and 13 to ground too.

      Leave 6, 8 and 11 free.'
  LED die:
    type: WS2812B
    pins: [1, 2, 3]
    pinlabels: [DIN, 5V, GND]
    show_pincount: false
  1000 µF:
    type: capacitor
    pins: [1, 2]
    pinlabels: ['+, long leg', '-, striped side']
    show_pincount: false
  330 Ω: {type: resistor, style: simple, show_name: true}
cables:
  W1:
    colors: [GN]
    category: bundle
    show_name: false
    show_wirecount: false
  W2:
    colors: [RD]
    category: bundle
    show_name: false
    show_wirecount: false
  W3:
    colors: [BK]
    category: bundle
    show_name: false
    show_wirecount: false
  W4:
    colors: [RD, BK, BK]
    category: bundle
    show_name: false
    show_wirecount: false
  W5:
    colors: [GN]
    category: bundle
    show_name: false
    show_wirecount: false
  W6:
    colors: [GN]
    category: bundle
    show_name: false
    show_wirecount: false
  W7:
    colors: [RD, BK]
    category: bundle
    show_name: false
    show_wirecount: false
  W8:
    colors: [RD, BK]
    category: bundle
    show_name: false
    show_wirecount: false
connections:
- - Pi: [19]
  - W1: [1]
  - 74AHCT125: [2]
- - Pi: [2]
  - W2: [1]
  - 5V rail: [1]
- - Pi: [6]
  - W3: [1]
  - ground rail: [1]
- - 5V rail: [1]
  - W4: [1]
  - 74AHCT125: [14]
- - ground rail: [1]
  - W4: [2]
  - 74AHCT125: [7]
- - ground rail: [1]
  - W4: [3]
  - 74AHCT125: [1]
- - 74AHCT125: [3]
  - W5: [1]
  - 330 Ω: [1]
- - 330 Ω: [1]
  - W6: [1]
  - LED die: [1]
- - 5V rail: [1]
  - W7: [1]
  - LED die: [2]
- - ground rail: [1]
  - W7: [2]
  - LED die: [3]
- - 5V rail: [1]
  - W8: [1]
  - 1000 µF: [1]
- - ground rail: [1]
  - W8: [2]
  - 1000 µF: [2]
