"""The functions of include/dodeca.h, declared for Rust.

A pointer to one object becomes a reference. A function is `safe` if it has no other pointer.
Those of a group go into its module, without the group's name: dodeca_map_to_g1 is g1::map_to.
"""

import re
from collections import defaultdict

TYPES = {
    "char": "c_char",
    "int": "c_int",
    "size_t": "usize",
    "uint8_t": "u8",
    "unsigned": "c_uint",
    "void": "u8",
    "dodeca_bls": "Bls",
    "dodeca_bls_claim": "BlsClaim",
    "dodeca_bls_info": "BlsInfo",
    "dodeca_bls_keys": "c_int",
    "dodeca_bls_kind": "c_int",
    "dodeca_bls_point": "BlsPoint",
    "dodeca_bls_signed": "BlsSigned",
    "dodeca_curve": "Curve",
    "dodeca_eth": "Eth",
    "dodeca_format": "c_int",
    "dodeca_g1": "G1",
    "dodeca_g2": "G2",
    "dodeca_g2_prepared": "Prepared",
    "dodeca_groth16_claim": "Claim",
    "dodeca_groth16_fault": "Fault",
    "dodeca_groth16_info": "KeyInfo",
    "dodeca_groth16_key": "KeyWord",
    "dodeca_groth16_part": "c_int",
    "dodeca_gt": "Gt",
    "dodeca_hash": "c_int",
    "dodeca_info": "Info",
    "dodeca_message": "Message",
    "dodeca_pair_input": "Pair",
    "dodeca_scalar": "Scalar",
    "dodeca_status": "Status",
}


def rust_type(c_type: str, has_lists: bool) -> str:
    """In a function with lists, any object but the curve or the scheme may be the first of many."""
    base = TYPES[c_type.removeprefix("const ").removesuffix("*")]
    if not c_type.endswith("*"):
        return base
    is_const = c_type.startswith("const ")
    if base in ("u8", "c_char", "KeyWord") or (has_lists and base not in ("Curve", "Bls")):
        return f"*{'const' if is_const else 'mut'} {base}"
    return f"&{'' if is_const else 'mut '}{base}"


def declarations(header: str) -> str:
    modules = defaultdict(list)
    for result, name, listed in re.findall(r"^DODECA_API (.*) (\w+)\(([^)]*)\);", header, re.M):
        parameters = re.findall(r"(\w[^,]*) (\w+)", listed)
        has_lists = any(parameter == "count" for _, parameter in parameters)
        signature = ", ".join(f"{x}: {rust_type(kind, has_lists)}" for kind, x in parameters)
        if "groth16" in name:  # There the curve may be null.
            signature = signature.replace("&Curve", "Option<&Curve>")
        words = name.split("_")[1:]
        group = next((word for word in words if word in ("g1", "g2", "gt")), "")
        short = "_".join(word for word in words if word != group)
        modules[group].append(
            f'    #[link_name = "{name}"]\n    pub {"" if "*" in signature else "safe "}'
            f"fn {short}({signature}) -> {rust_type(result, False)};\n"
        )
    blocks = {
        name: f'unsafe extern "C" {{\n{"".join(lines)}}}\n' for name, lines in modules.items()
    }
    return blocks.pop("") + "".join(
        f"pub mod {name} {{\nuse super::*;\npub type Raw = {name.title()};\n{block}}}\n"
        for name, block in blocks.items()
    )
