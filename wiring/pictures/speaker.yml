# Written by `make wiring` from harnesses.py.
options: {fontname: Helvetica, color_mode: full, mini_bom_mode: false}
tweak:
  override:
    graph: {ranksep: '0.6'}
connectors:
  Pi sockets:
    type: any two
    pins: [1, 2]
    pinlabels: [USB, USB]
    show_pincount: false
    notes: 'A Zero 2 W needs

      a micro-USB hub.'
  speaker:
    type: sound and power by USB
    pins: [1]
    pinlabels: [USB]
    show_pincount: false
  score display:
    type: optional
    pins: [1]
    pinlabels: [USB]
    show_pincount: false
cables:
  W1:
    colors: [GY]
    category: bundle
    show_name: false
    show_wirecount: false
  W2:
    colors: [GY]
    category: bundle
    show_name: false
    show_wirecount: false
connections:
- - Pi sockets: [1]
  - W1: [1]
  - speaker: [1]
- - Pi sockets: [2]
  - W2: [1]
  - score display: [1]
