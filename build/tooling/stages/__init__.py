"""Every stage of build/test, in running order. A new one is a module here and a line below."""

from . import blender, csharp, fighter, native, python, rust

STAGES = [
    *python.STAGES,
    *fighter.STAGES,
    *rust.STAGES,
    *native.STAGES,
    *csharp.STAGES,
    *blender.STAGES,
]
