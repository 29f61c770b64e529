"""The curves and the Tate and Weil pairings against PARI/GP."""

import json
import os
import shutil
import subprocess

import pytest

from dodeca import survey


def gp(script):
    """Run a script that prints one list of integers or of such lists."""
    if shutil.which("gp") is None:
        required = os.environ.get("DODECA_SURVEY") == "all" or os.environ.get("CI")
        (pytest.fail if required else pytest.skip)("needs PARI/GP: apt install pari-gp")
    command = ["gp", "-q", "-f", "-s", "200M", "-D", "nbthreads=1"]
    run = subprocess.run(command, input=script, capture_output=True, text=True, check=True)
    assert run.stderr == ""
    return json.loads(run.stdout)


def test_the_parameters(curve):
    """PARI proves the primes, and counts the points itself."""
    parameters = curve.parameters
    answers = gp(f"""
        p = {curve.p}; r = {curve.r}; E = ellinit([{parameters.a}, {parameters.b}], p);
        modulus = Polrev({[int(c) for c in parameters.modulus.coeffs()]}) * Mod(1, p);
        k = 1; while(Mod(p, r)^k != 1, k++);
        print([isprime(p), isprime(r), polisirreducible(modulus), k, ellcard(E)])
    """)
    assert answers == [1, 1, 1, curve.k, curve.order]


def test_tate_and_weil_values(curve, points):
    """The conventions: `elltatepairing(E, P, Q, r)` is unreduced, so PARI raises it to (pᵏ − 1)/r.
    `ellweilpairing(E, P, Q, r)` is the paper's e_W(P, Q) itself, not its inverse.
    """
    p, q = points
    parameters = curve.parameters
    tate, weil = gp(f"""
        p = {curve.p}; r = {curve.r}; k = {curve.k};
        X = ffgen(Polrev({[int(c) for c in parameters.modulus.coeffs()]}) * Mod(1, p));
        E = ellinit([{parameters.a}, {parameters.b}], X);
        P = {list(p.coordinates())} * X^0;
        Q = [subst(Polrev(c), 'x, X) * X^0 | c <- {[list(c) for c in q.coordinates()]}];
        values = [elltatepairing(E, P, Q, r)^((p^k - 1) / r), ellweilpairing(E, P, Q, r)];
        print([Vecrev(value.pol, k) | value <- values])
    """)
    assert survey.Pairing(curve, "tate")(p, q) == curve.field.element(tate)
    assert survey.Pairing(curve, "weil")(p, q) == curve.field.element(weil)
