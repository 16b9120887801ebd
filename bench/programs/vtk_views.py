"""A surface of a million triangles, or a shaded volume, with VTK's default quality."""

import math
import re
import sys
from typing import Any

import numpy
import vtkmodules.vtkRenderingOpenGL2
import vtkmodules.vtkRenderingVolumeOpenGL2  # noqa: F401 (importing registers the OpenGL classes)
from vtkmodules import vtkRenderingCore as core
from vtkmodules.util.numpy_support import numpy_to_vtk, vtk_to_numpy
from vtkmodules.vtkCommonCore import vtkUnsignedCharArray
from vtkmodules.vtkCommonDataModel import vtkImageData, vtkPiecewiseFunction
from vtkmodules.vtkFiltersCore import vtkElevationFilter
from vtkmodules.vtkFiltersSources import vtkSphereSource
from vtkmodules.vtkRenderingVolume import vtkGPUVolumeRayCastMapper

from serve import serve

VOLUME_SIZE = 128


def surface() -> Any:
    coloured = vtkElevationFilter(low_point=(0, -1, 0), high_point=(0, 1, 0))
    coloured.SetInputConnection((sphere := vtkSphereSource(radius=1)).GetOutputPort())
    sphere.SetThetaResolution(1000)
    sphere.SetPhiResolution(502)
    coloured.Update()
    mapper = core.vtkPolyDataMapper()
    mapper.SetInputData(coloured.GetOutput())
    actor = core.vtkActor(mapper=mapper)
    actor.SetScale(1.6, 1, 1)
    actor.GetProperty().SetSpecular(0.5)
    actor.GetProperty().SetSpecularPower(30)
    return actor


def volume() -> Any:
    z, y, x = numpy.meshgrid(*[numpy.linspace(-1, 1, VOLUME_SIZE)] * 3, indexing="ij")
    lobes = 0.6 + 0.4 * numpy.sin(7 * x) * numpy.sin(7 * y) * numpy.sin(7 * z)
    density = numpy.clip(2.5 - 2 * (x * x + y * y + z * z), 0, 1) * lobes
    image = vtkImageData(dimensions=[VOLUME_SIZE] * 3, origin=[-1] * 3, spacing=[2 / (VOLUME_SIZE - 1)] * 3)
    image.GetPointData().SetScalars(numpy_to_vtk((4000 * density).astype(numpy.uint16).ravel(), deep=True))

    colour, opacity = core.vtkColorTransferFunction(), vtkPiecewiseFunction()
    for value, rgb, alpha in [(1000, (0.1, 0.3, 1), 0), (2600, (0.2, 0.7, 1), 0.02), (3000, (1, 0.7, 0.3), 0.5)]:
        colour.AddRGBPoint(value, *rgb)
        opacity.AddPoint(value, alpha)
    look = core.vtkVolumeProperty()
    look.SetColor(colour)
    look.SetScalarOpacity(opacity)
    look.SetScalarOpacityUnitDistance(0.03)
    look.SetInterpolationTypeToLinear()
    look.ShadeOn()

    mapper = vtkGPUVolumeRayCastMapper()
    mapper.SetInputData(image)
    # By default the step adapts to the frame time, which would give a slower driver less to do.
    mapper.AutoAdjustSampleDistancesOff()
    mapper.SetSampleDistance(2 / VOLUME_SIZE)
    return core.vtkVolume(mapper=mapper, property=look)


def main(name: str, width: int, height: int) -> None:
    renderer = core.vtkRenderer(background=(0.08, 0.1, 0.14))
    renderer.AddViewProp({"surface": surface, "volume": volume}[name]())
    window = core.vtkRenderWindow(off_screen_rendering=True, size=(width, height))
    window.AddRenderer(renderer)
    pixels = vtkUnsignedCharArray()

    def draw(time: float) -> Any:
        angle = 0.4 * math.sin(time)
        renderer.GetActiveCamera().SetPosition(4 * math.sin(angle), 0.8, 4 * math.cos(angle))
        renderer.ResetCameraClippingRange()
        window.Render()
        window.GetPixelData(0, 0, width - 1, height - 1, True, pixels, False)
        return vtk_to_numpy(pixels).reshape(height, width, 3)

    draw(0)
    serve(re.findall(r"OpenGL renderer string:\s*(.*)", window.ReportCapabilities())[0], draw)


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]))
