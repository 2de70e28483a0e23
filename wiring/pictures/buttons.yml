# Written by `make wiring` from harnesses.py.
options: {fontname: Helvetica, color_mode: full, mini_bom_mode: false}
tweak:
  override:
    graph: {ranksep: '0.6'}
connectors:
  Pi:
    type: name, header pin
    pins: [18, 22, 37, 20]
    pinlabels: [GPIO24, GPIO25, GPIO26, GND]
    show_pincount: false
  ground joiner: {type: joins all its wires, style: simple, show_name: true}
  start button:
    type: push to make
    pins: [1, 2]
    pinlabels: [signal, ground]
    show_pincount: false
  undo button:
    type: push to make
    pins: [1, 2]
    pinlabels: [signal, ground]
    show_pincount: false
  pick button:
    type: push to make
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
    colors: [GN, BK]
    category: bundle
    show_name: false
    show_wirecount: false
  W3:
    colors: [GN, BK]
    category: bundle
    show_name: false
    show_wirecount: false
  W4:
    colors: [GN, BK]
    category: bundle
    show_name: false
    show_wirecount: false
connections:
- - Pi: [20]
  - W1: [1]
  - ground joiner: [1]
- - Pi: [18]
  - W2: [1]
  - start button: [1]
- - ground joiner: [1]
  - W2: [2]
  - start button: [2]
- - Pi: [22]
  - W3: [1]
  - undo button: [1]
- - ground joiner: [1]
  - W3: [2]
  - undo button: [2]
- - Pi: [37]
  - W4: [1]
  - pick button: [1]
- - ground joiner: [1]
  - W4: [2]
  - pick button: [2]
