# Written by `make wiring` from harnesses.py.
options: {fontname: Helvetica, color_mode: full, mini_bom_mode: false}
tweak:
  override:
    graph: {ranksep: '0.6'}
connectors:
  Pi:
    type: name, header pin
    pins: [17, 16, 14]
    pinlabels: [3.3V, GPIO23, GND]
    show_pincount: false
  A joiner: {type: joins all its wires, style: simple, show_name: true}
  B joiner: {type: joins all its wires, style: simple, show_name: true}
  10 kΩ: {type: resistor, style: simple, show_name: true}
  1 kΩ: {type: resistor, style: simple, show_name: true}
  pad at 1:
    type: copper on foam
    pins: [1, 2]
    pinlabels: [strip A, strip B]
    show_pincount: false
  pad at 5:
    type: copper on foam
    pins: [1, 2]
    pinlabels: [strip A, strip B]
    show_pincount: false
  pad at 9:
    type: copper on foam
    pins: [1, 2]
    pinlabels: [strip A, strip B]
    show_pincount: false
cables:
  W1:
    colors: [OG]
    category: bundle
    show_name: false
    show_wirecount: false
  W2:
    colors: [GN]
    category: bundle
    show_name: false
    show_wirecount: false
  W3:
    colors: [GN]
    category: bundle
    show_name: false
    show_wirecount: false
  W4:
    colors: [GN]
    category: bundle
    show_name: false
    show_wirecount: false
  W5:
    colors: [BK]
    category: bundle
    show_name: false
    show_wirecount: false
  W6:
    colors: [GN, BK]
    category: bundle
    show_name: false
    show_wirecount: false
  W7:
    colors: [GN, BK]
    category: bundle
    show_name: false
    show_wirecount: false
  W8:
    colors: [GN, BK]
    category: bundle
    show_name: false
    show_wirecount: false
connections:
- - Pi: [17]
  - W1: [1]
  - 10 kΩ: [1]
- - 10 kΩ: [1]
  - W2: [1]
  - A joiner: [1]
- - Pi: [16]
  - W3: [1]
  - 1 kΩ: [1]
- - 1 kΩ: [1]
  - W4: [1]
  - A joiner: [1]
- - Pi: [14]
  - W5: [1]
  - B joiner: [1]
- - A joiner: [1]
  - W6: [1]
  - pad at 1: [1]
- - B joiner: [1]
  - W6: [2]
  - pad at 1: [2]
- - A joiner: [1]
  - W7: [1]
  - pad at 5: [1]
- - B joiner: [1]
  - W7: [2]
  - pad at 5: [2]
- - A joiner: [1]
  - W8: [1]
  - pad at 9: [1]
- - B joiner: [1]
  - W8: [2]
  - pad at 9: [2]
