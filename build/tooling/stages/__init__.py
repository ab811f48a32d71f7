"""Every stage of build/test, in running order. A new one is a module here and a line below."""

from . import blender, csharp, fighter, native, python, rust, unity_package

STAGES = [
    *python.STAGES,
    *fighter.STAGES,
    *rust.STAGES,
    *native.STAGES,
    *unity_package.STAGES,
    *csharp.STAGES,
    *blender.STAGES,
]
