"""Thirty bodies on a reflecting floor, at MuJoCo's default quality: shadows and 4x multisampling."""

import math
import sys
from typing import Any

import mujoco
from OpenGL import GL

from serve import serve

BODIES = 30
SHAPES = ('type="sphere" size=".16"', 'type="capsule" size=".09 .14"', 'type="box" size=".13 .1 .15"',
          'type="cylinder" size=".12 .14"', 'type="ellipsoid" size=".2 .13 .1"')

MODEL = """
<mujoco>
  <asset>
    <texture type="skybox" builtin="gradient" rgb1=".3 .5 .7" rgb2="0 0 0" width="512" height="512"/>
    <texture name="floor" type="2d" builtin="checker" rgb1=".2 .3 .4" rgb2=".1 .2 .3" mark="edge"
             markrgb=".8 .8 .8" width="300" height="300"/>
    <material name="floor" texture="floor" texrepeat="2 2" texuniform="true" reflectance=".2"/>
  </asset>
  <worldbody>
    <light directional="true" pos="1 -1 4" dir="-.3 .3 -1"/>
    <camera name="view" pos="0 -3 2.4" xyaxes="1 0 0 0 .62 .79"/>
    <geom type="plane" size="0 0 .1" material="floor"/>
    {bodies}
  </worldbody>
</mujoco>
"""


def body(index: int) -> str:
    radius, angle = 0.27 * math.sqrt(index + 0.5), 2.4 * index
    colour = " ".join(f"{0.55 + 0.4 * math.cos(index + shift):.2f}" for shift in (0, 2.1, 4.2))
    return f"""
    <body pos="{radius * math.cos(angle)} {radius * math.sin(angle)} .25">
      <joint axis="1 1 0"/>
      <geom {SHAPES[index % len(SHAPES)]} rgba="{colour} 1"/>
    </body>"""


def main(size: int) -> None:
    model = mujoco.MjModel.from_xml_string(MODEL.format(bodies="".join(map(body, range(BODIES)))))
    data = mujoco.MjData(model)
    with mujoco.Renderer(model, size, size) as renderer:

        def draw(time: float) -> Any:
            data.qpos[:] = [time + index for index in range(BODIES)]
            mujoco.mj_kinematics(model, data)
            mujoco.mj_comPos(model, data)
            mujoco.mj_camlight(model, data)
            renderer.update_scene(data, camera="view")
            return renderer.render()

        serve(GL.glGetString(GL.GL_RENDERER).decode(), draw)


if __name__ == "__main__":
    main(int(sys.argv[1]))
