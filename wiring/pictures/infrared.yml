# Written by `make wiring` from harnesses.py.
options: {fontname: Helvetica, color_mode: full, mini_bom_mode: false}
tweak:
  override:
    graph: {ranksep: '0.6'}
connectors:
  Pi:
    type: name, header pin
    pins: [29, 31, 32, 33, 11, 15, 39, 1]
    pinlabels: [GPIO5, GPIO6, GPIO12, GPIO13, GPIO17, GPIO22, GND, 3.3V]
    show_pincount: false
  ground joiner: {type: joins all its wires, style: simple, show_name: true}
  3V3 joiner, never 5V: {type: joins all its wires, style: simple, show_name: true}
  red mouse:
    type: TCRT5000 board
    pins: [1, 2, 3]
    pinlabels: [DO, GND, VCC]
    show_pincount: false
  yellow mouse:
    type: TCRT5000 board
    pins: [1, 2, 3]
    pinlabels: [DO, GND, VCC]
    show_pincount: false
  green mouse:
    type: TCRT5000 board
    pins: [1, 2, 3]
    pinlabels: [DO, GND, VCC]
    show_pincount: false
  blue mouse:
    type: TCRT5000 board
    pins: [1, 2, 3]
    pinlabels: [DO, GND, VCC]
    show_pincount: false
  purple mouse:
    type: TCRT5000 board
    pins: [1, 2, 3]
    pinlabels: [DO, GND, VCC]
    show_pincount: false
  white mouse:
    type: TCRT5000 board
    pins: [1, 2, 3]
    pinlabels: [DO, GND, VCC]
    show_pincount: false
cables:
  W1:
    colors: [BK]
    category: bundle
    show_name: false
    show_wirecount: false
  W2:
    colors: [OG]
    category: bundle
    show_name: false
    show_wirecount: false
  W3:
    colors: [RD, BK, OG]
    category: bundle
    show_name: false
    show_wirecount: false
  W4:
    colors: [YE, BK, OG]
    category: bundle
    show_name: false
    show_wirecount: false
  W5:
    colors: [GN, BK, OG]
    category: bundle
    show_name: false
    show_wirecount: false
  W6:
    colors: [BU, BK, OG]
    category: bundle
    show_name: false
    show_wirecount: false
  W7:
    colors: [VT, BK, OG]
    category: bundle
    show_name: false
    show_wirecount: false
  W8:
    colors: [WH, BK, OG]
    category: bundle
    show_name: false
    show_wirecount: false
connections:
- - Pi: [39]
  - W1: [1]
  - ground joiner: [1]
- - Pi: [1]
  - W2: [1]
  - 3V3 joiner, never 5V: [1]
- - Pi: [29]
  - W3: [1]
  - red mouse: [1]
- - ground joiner: [1]
  - W3: [2]
  - red mouse: [2]
- - 3V3 joiner, never 5V: [1]
  - W3: [3]
  - red mouse: [3]
- - Pi: [31]
  - W4: [1]
  - yellow mouse: [1]
- - ground joiner: [1]
  - W4: [2]
  - yellow mouse: [2]
- - 3V3 joiner, never 5V: [1]
  - W4: [3]
  - yellow mouse: [3]
- - Pi: [32]
  - W5: [1]
  - green mouse: [1]
- - ground joiner: [1]
  - W5: [2]
  - green mouse: [2]
- - 3V3 joiner, never 5V: [1]
  - W5: [3]
  - green mouse: [3]
- - Pi: [33]
  - W6: [1]
  - blue mouse: [1]
- - ground joiner: [1]
  - W6: [2]
  - blue mouse: [2]
- - 3V3 joiner, never 5V: [1]
  - W6: [3]
  - blue mouse: [3]
- - Pi: [11]
  - W7: [1]
  - purple mouse: [1]
- - ground joiner: [1]
  - W7: [2]
  - purple mouse: [2]
- - 3V3 joiner, never 5V: [1]
  - W7: [3]
  - purple mouse: [3]
- - Pi: [15]
  - W8: [1]
  - white mouse: [1]
- - ground joiner: [1]
  - W8: [2]
  - white mouse: [2]
- - 3V3 joiner, never 5V: [1]
  - W8: [3]
  - white mouse: [3]
