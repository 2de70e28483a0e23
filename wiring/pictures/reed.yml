# Written by `make wiring` from harnesses.py.
options: {fontname: Helvetica, color_mode: full, mini_bom_mode: false}
tweak:
  override:
    graph: {ranksep: '0.6'}
connectors:
  Pi:
    type: name, header pin
    pins: [29, 31, 32, 33, 11, 15, 39]
    pinlabels: [GPIO5, GPIO6, GPIO12, GPIO13, GPIO17, GPIO22, GND]
    show_pincount: false
  ground joiner: {type: joins all its wires, style: simple, show_name: true}
  red mouse:
    type: reed, either way round
    pins: [1, 2]
    pinlabels: [signal, ground]
    show_pincount: false
  yellow mouse:
    type: reed, either way round
    pins: [1, 2]
    pinlabels: [signal, ground]
    show_pincount: false
  green mouse:
    type: reed, either way round
    pins: [1, 2]
    pinlabels: [signal, ground]
    show_pincount: false
  blue mouse:
    type: reed, either way round
    pins: [1, 2]
    pinlabels: [signal, ground]
    show_pincount: false
  purple mouse:
    type: reed, either way round
    pins: [1, 2]
    pinlabels: [signal, ground]
    show_pincount: false
  white mouse:
    type: reed, either way round
    pins: [1, 2]
    pinlabels: [signal, ground]
    show_pincount: false
cables:
  W1:
    colors: [BK]
    category: bundle
    show_name: false
    show_wirecount: false
  W2:
    colors: [RD, BK]
    category: bundle
    show_name: false
    show_wirecount: false
  W3:
    colors: [YE, BK]
    category: bundle
    show_name: false
    show_wirecount: false
  W4:
    colors: [GN, BK]
    category: bundle
    show_name: false
    show_wirecount: false
  W5:
    colors: [BU, BK]
    category: bundle
    show_name: false
    show_wirecount: false
  W6:
    colors: [VT, BK]
    category: bundle
    show_name: false
    show_wirecount: false
  W7:
    colors: [WH, BK]
    category: bundle
    show_name: false
    show_wirecount: false
connections:
- - Pi: [39]
  - W1: [1]
  - ground joiner: [1]
- - Pi: [29]
  - W2: [1]
  - red mouse: [1]
- - ground joiner: [1]
  - W2: [2]
  - red mouse: [2]
- - Pi: [31]
  - W3: [1]
  - yellow mouse: [1]
- - ground joiner: [1]
  - W3: [2]
  - yellow mouse: [2]
- - Pi: [32]
  - W4: [1]
  - green mouse: [1]
- - ground joiner: [1]
  - W4: [2]
  - green mouse: [2]
- - Pi: [33]
  - W5: [1]
  - blue mouse: [1]
- - ground joiner: [1]
  - W5: [2]
  - blue mouse: [2]
- - Pi: [11]
  - W6: [1]
  - purple mouse: [1]
- - ground joiner: [1]
  - W6: [2]
  - purple mouse: [2]
- - Pi: [15]
  - W7: [1]
  - white mouse: [1]
- - ground joiner: [1]
  - W7: [2]
  - white mouse: [2]
