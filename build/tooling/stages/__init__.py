"""Every stage of build/test, in running order. A new one is a module here and a line below."""

from . import (
    artefacts,
    blender,
    browser,
    compat,
    csharp,
    fighter,
    hardening,
    installs,
    native,
    packed_csharp,
    python,
    rust,
    same_bits,
    unity_package,
    workflows,
)

STAGES = [
    *python.STAGES,
    *fighter.STAGES,
    *rust.STAGES,
    *native.STAGES,
    *same_bits.STAGES,
    *unity_package.STAGES,
    *csharp.STAGES,
    *compat.STAGES,
    *hardening.STAGES,
    *blender.STAGES,
    *browser.STAGES,
    *workflows.STAGES,
    *artefacts.STAGES,
    *packed_csharp.STAGES,
    *installs.STAGES,
]
