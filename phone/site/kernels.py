"""The kernels as a WebAssembly object file, which running this module writes to its output."""

import sys

import llvmlite.binding as llvm

from advisor.core import compiler, intrinsics

_TRIPLE = "wasm32-unknown-emscripten"
_FEATURES = "+simd128,+bulk-memory,+sign-ext,+nontrapping-fptoint,-reference-types"


def main() -> None:
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    machine = llvm.Target.from_triple(_TRIPLE).create_target_machine(
        features=_FEATURES, opt=3, reloc="pic", codemodel="default"
    )
    intrinsics.SKIPS_ZEROS = True
    module = compiler.translated()
    module.triple, module.data_layout = _TRIPLE, str(machine.target_data)
    sys.stdout.buffer.write(compiler.object_file(module, machine))


if __name__ == "__main__":
    main()
