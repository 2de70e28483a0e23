"""The mat, the mice and the bowl as a MuJoCo model, in metres."""

from math import cos, pi, sin, tan

import mujoco

from bench.bodies import assumed
from catbox.games.kitty.mat import FOAM_WIDTH, Layout, Strip, point

STEP = 0.0005  # s
MM = 0.001
STAVES = 40  # the bowl's wall is a ring of boxes
WALL_HEIGHT = 40 * MM
BACKSTOP = 250 * MM  # past the circle
# Which bodies can touch. Each has one bit, and collides with those whose bits it lists.
FLOOR, MOUSE, BOWL, PAD, WALL = 1, 2, 4, 8, 16


def build(layout: Layout) -> mujoco.MjModel:
    """Its joints and its controls are the mice's, in the order of the slots, then the bowl's."""
    mice = list(layout.slots)
    hand_kg = assumed.HAND_KG + assumed.BOWL_KG
    arm = f'kp="{assumed.ARM_N_PER_M}" dampratio="0.7"'
    wrist = f'kp="{assumed.WRIST_NM_PER_RAD}" dampratio="0.7"'
    return mujoco.MjModel.from_xml_string(f"""
    <mujoco>
      <option timestep="{STEP}" integrator="implicitfast" tolerance="1e-6"/>
      <default>
        <geom friction="{assumed.FRICTION} 0 0" solref="{2.4 * STEP} 1" solimp="0.99 0.995 0.001"/>
      </default>
      <asset><mesh name="mouse" vertex="{_corners(layout)}"/></asset>
      <worldbody>
        <geom type="plane" size="2 2 1" contype="{FLOOR}" conaffinity="0"/>
        {"".join(_backstop(layout, bearing) for bearing in range(0, 360, 45))}
        {"".join(_mouse(layout, name) for name in mice)}
        <body name="bowl" gravcomp="1">
          <inertial pos="0 0 0.03" mass="{hand_kg}" diaginertia="0.002 0.002 0.002"/>
          <joint name="x" type="slide" axis="1 0 0"/>
          <joint name="y" type="slide" axis="0 1 0"/>
          <joint name="z" type="slide" axis="0 0 1"/>
          <joint name="roll" axis="1 0 0"/>
          <joint name="pitch" axis="0 1 0"/>
          {"".join(_stave(layout, place) for place in range(STAVES))}
        </body>
        {"".join(_foam(layout, strip) for strip in layout.strips)}
      </worldbody>
      <tendon>{"".join(_tail(name) for name in mice)}</tendon>
      <actuator>
        {"".join(f'<position tendon="{name}" kp="400" kv="2" forcerange="-4 0"/>' for name in mice)}
        <position joint="x" {arm}/>
        <position joint="y" {arm}/>
        <motor joint="z"/>
        <position joint="roll" {wrist}/>
        <position joint="pitch" {wrist}/>
      </actuator>
    </mujoco>""")


def _corners(layout: Layout) -> str:
    corners = [(x, y, z) for x, y in layout.mouse.outline() for z in (0, layout.thickness)]
    return " ".join(f"{length * MM:.5f}" for corner in corners for length in corner)


def _mouse(layout: Layout, name: str) -> str:
    """Its origin is under its rump, and its nose points along y."""
    kg = assumed.MOUSE_KG + assumed.MAGNET_KG * layout.magnetic
    return f"""
    <site name="{name}_hand" pos="0 1 0.01"/>
    <body name="{name}">
      <freejoint/>
      <geom type="mesh" mesh="mouse" mass="{kg}" contype="{MOUSE}"
            conaffinity="{FLOOR | MOUSE | BOWL | WALL}"/>
      <site name="{name}_rump" pos="0 0 0.001"/>
    </body>"""


def _backstop(layout: Layout, bearing: float) -> str:
    """A mouse that has got away stops short of its hand, or its tail would whip it back."""
    x, y = point(bearing, layout.rim * MM + BACKSTOP)
    return f"""
    <geom type="plane" size="1 1 1" pos="{x} {y} 0" zaxis="{-x} {-y} 0" friction="1 0 0"
          contype="{WALL}" conaffinity="0"/>"""


def _tail(name: str) -> str:
    return f'<spatial name="{name}"><site site="{name}_rump"/><site site="{name}_hand"/></spatial>'


def _stave(layout: Layout, place: int) -> str:
    turn, half = 2 * pi * place / STAVES, assumed.RIM_WIDTH * MM / 2
    out = layout.rim * MM + half
    return f"""
    <geom type="box" size="{half} {(out + half) * tan(pi / STAVES)} {WALL_HEIGHT / 2}"
          pos="{out * cos(turn)} {out * sin(turn)} {WALL_HEIGHT / 2}"
          axisangle="0 0 1 {360 * place / STAVES}" contype="{BOWL}" conaffinity="{FLOOR | PAD}"/>"""


def _foam(layout: Layout, strip: Strip) -> str:
    """To a mouse it is a wall. To the rim, which crushes only a little of it, it is a spring."""
    height, stiff = layout.foam_height * MM, f"{2.4 * STEP} 1"
    size = f"{FOAM_WIDTH * MM / 2} {strip.length * MM / 2} 0.01"
    x, y = strip.at
    where = f'pos="{x * MM} {y * MM} {height - 0.01}" euler="0 0 {-strip.bearing}"'
    return f"""
    <geom type="box" size="{size}" {where} friction="{assumed.FOAM_FRICTION} 0 0"
          contype="{WALL}" conaffinity="0"/>
    <body {where} gravcomp="1">
      <joint type="slide" axis="0 0 1" range="{-height * (1 - assumed.FOAM_FLAT)} 0.001"
             stiffness="{assumed.FOAM_CRUSHED_N / height}" damping="1" armature="0.004"
             solreflimit="{stiff}" solimplimit="0.999 0.999 0.001"/>
      <geom type="box" size="{size}" mass="0.001" contype="{PAD}" conaffinity="0"/>
    </body>"""
