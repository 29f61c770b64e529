package tests

import (
	"bytes"
	"errors"
	"fmt"
	"math/big"
	"os"
	"slices"
	"strings"
	"testing"

	"dodeca/go/dodeca"
	"dodeca/go/groth16"
)

// The names of a key, a proof and its inputs.
var (
	snarkjsNames = [3]string{"verification_key.json", "proof.json", "public.json"}
	binaryNames  = [3]string{"vk.bin", "proof.bin", "public.bin"}
	rawNames     = [3]string{"vk.raw", "proof.raw", "public.bin"}
)

func proversFiles(folder string, names [3]string) (files [3][]byte) {
	for k, name := range names {
		files[k] = must(os.ReadFile("../vectors/provers/" + folder + "/" + name))
	}
	return files
}

// verdict also checks that a batch gives the same, word for word.
func verdict(t *testing.T, files [3][]byte) error {
	t.Helper()
	key, keyErr := groth16.ReadKey(files[0])
	inputs, inputsErr := groth16.ReadInputs(files[2])
	if err := errors.Join(keyErr, inputsErr); err != nil {
		return err
	}
	alone := key.Verify(files[1], inputs)
	inBatch := key.VerifyMany([]groth16.Claim{{Proof: files[1], Inputs: inputs}})
	holds(t, "a batch agrees", fmt.Sprint(inBatch) == fmt.Sprint([]error{alone}))
	return alone
}

func hasCause(t *testing.T, err, cause error, words ...string) {
	t.Helper()
	lacks := func(word string) bool { return !strings.Contains(fmt.Sprint(err), word) }
	if !errors.Is(err, cause) || slices.ContainsFunc(words, lacks) {
		t.Errorf("got %v, want %v with %q", err, cause, words)
	}
}

func TestRealProofsHoldAndTamperedOnesDoNot(t *testing.T) {
	for _, c := range []struct {
		folder      string
		names       [3]string
		curve       string
		commitments int
	}{
		{"snarkjs", snarkjsNames, "alt_bn128", 0},
		{"snarkjs-bls12-381", snarkjsNames, "bls12_381", 0},
		{"arkworks", binaryNames, "alt_bn128", 0},
		{"arkworks-0.3", rawNames, "alt_bn128", 0},
		{"arkworks-bls12-381", rawNames, "bls12_381", 0},
		{"gnark-0", binaryNames, "alt_bn128", 0},
		{"gnark-0.10", rawNames, "alt_bn128", 0},
		{"gnark-0.15", [3]string{"vk.bin", "proof.solidity", "public.bin"}, "alt_bn128", 2},
		{"gnark-1-secret", rawNames, "alt_bn128", 1},
		{"gnark-2-public", binaryNames, "alt_bn128", 2},
		{"gnark-bls12-381-2-public", binaryNames, "bls12_381", 2},
		{"sp1-v6", [3]string{"key.json", "proof.bin", "public.json"}, "alt_bn128", 0},
	} {
		t.Run(c.folder, func(t *testing.T) {
			files := proversFiles(c.folder, c.names)
			hasCause(t, verdict(t, files), nil)
			key := must(groth16.ReadKeyWith(files[0], groth16.Options{NoTables: true}))
			proof, inputs := files[1], must(groth16.ReadInputs(files[2]))
			holds(t, "the key says what it is",
				key.Curve() == c.curve && key.CommitmentCount() == c.commitments && key.InputCount() == len(inputs))

			with := func(first *big.Int) error { return key.Verify(proof, append([]*big.Int{first}, inputs[1:]...)) }
			plus := func(x *big.Int) *big.Int { return new(big.Int).Add(inputs[0], x) }
			r := newSource(c.curve).r
			hasCause(t, with(inputs[0]), nil)
			hasCause(t, with(plus(big.NewInt(1))), groth16.ErrWrongProof)
			for _, x := range []*big.Int{plus(r), plus(new(big.Int).Lsh(r, 8)), new(big.Int).Neg(inputs[0]), nil} {
				hasCause(t, with(x), dodeca.ErrScalarRange, "inputs", "public[0]")
			}
			hasCause(t, key.Verify(proof, nil), groth16.ErrInputCount)
			proof[30] ^= 1
			holds(t, "a changed proof fails", key.Verify(proof, inputs) != nil)
		})
	}
	hasCause(t, verdict(t, proversFiles("rapidsnark-no-inputs", [3]string{"key.json", "proof.json", "public.json"})), nil)
}

func TestEditedJSON(t *testing.T) {
	causes := map[string]error{
		"WrongProof": groth16.ErrWrongProof, "Syntax": groth16.ErrSyntax, "Unrecognized": groth16.ErrUnrecognized,
		"OtherCurve": groth16.ErrOtherCurve, "Inconsistent": groth16.ErrInconsistent, "Infinity": groth16.ErrInfinity,
		"InputCount": groth16.ErrInputCount, "ScalarRange": dodeca.ErrScalarRange, "Range": dodeca.ErrRange,
		"NotOnCurve": dodeca.ErrNotOnCurve,
	}
	type edit struct{ Part, Old, New, Cause, Says string }
	for k, edit := range parse[[]edit](must(os.ReadFile("../bindings/snarkjs_edits.json"))) {
		t.Run(fmt.Sprint(k), func(t *testing.T) {
			files, part := proversFiles("snarkjs", snarkjsNames), slices.Index([]string{"key", "proof", "inputs"}, edit.Part)
			text := strings.Join(strings.Fields(string(files[part])), "")
			holds(t, "the edit applies", strings.Contains(text, edit.Old) && (edit.Cause == "") == (causes[edit.Cause] == nil))
			files[part] = []byte(strings.Replace(text, edit.Old, edit.New, 1))
			err := verdict(t, files)
			hasCause(t, err, causes[edit.Cause], edit.Says)
			if edit.Cause != "" && edit.Cause != "WrongProof" {
				var fault *groth16.Error
				holds(t, "the part is named", errors.As(err, &fault) && string(fault.Part) == edit.Part)
			}
		})
	}
}

func TestAProofOnAnotherCurveNamesBoth(t *testing.T) {
	for folders, names := range map[[2]string][3]string{
		{"snarkjs", "snarkjs-bls12-381"}:   snarkjsNames,
		{"snarkjs-bls12-381", "snarkjs"}:   snarkjsNames,
		{"gnark-0", "gnark-bls12-381"}:     binaryNames,
		{"arkworks-bls12-381", "arkworks"}: binaryNames,
	} {
		files := proversFiles(folders[0], names)
		files[1] = proversFiles(folders[1], names)[1]
		hasCause(t, verdict(t, files), groth16.ErrOtherCurve, "alt_bn128", "bls12_381")
	}
}

func TestUnsafeKeysAreRefused(t *testing.T) {
	files := proversFiles("../faults", [3]string{"gamma_is_delta.json", "gamma_is_delta_forged.json", "strangers_bundle.json"})
	hasCause(t, errorOf(groth16.ReadKey(files[0])), groth16.ErrForgeableKey)
	hasCause(t, errorOf(groth16.ReadKeyWith(files[0], groth16.Options{NoTables: true})), groth16.ErrForgeableKey)
	trusted := must(groth16.ReadKeyWith(files[0], groth16.Options{Trust: true}))
	hasCause(t, trusted.Verify(files[1], []*big.Int{big.NewInt(1000)}), nil)
	hasCause(t, errorOf(groth16.ReadKey(files[2])), groth16.ErrUnrecognized)
	hasCause(t, errorOf(groth16.ReadKey(proversFiles("gnark-0", binaryNames)[1])), groth16.ErrOtherPart)
}

func TestZeroValuesVerifyNothing(t *testing.T) {
	for _, key := range []*groth16.Key{nil, {}} {
		hasCause(t, key.Verify(nil, nil), groth16.ErrNoKey)
		hasCause(t, key.VerifyMany(make([]groth16.Claim, 2))[1], groth16.ErrNoKey)
	}
	hasCause(t, errorOf(groth16.ReadKey(nil)), groth16.ErrUnrecognized)
	hasCause(t, errorOf(groth16.ReadInputs(nil)), groth16.ErrUnrecognized)
	noInputs := must(groth16.ReadKey(must(os.ReadFile("../vectors/faults/key0.json"))))
	hasCause(t, noInputs.Verify(nil, nil), groth16.ErrUnrecognized)
	hasCause(t, noInputs.Verify([]byte("null"), nil), groth16.ErrSyntax)
	hasCause(t, noInputs.VerifyMany(make([]groth16.Claim, 1))[0], groth16.ErrUnrecognized)
}

func TestEachOfManyGetsItsVerdict(t *testing.T) {
	files := proversFiles("gnark-2-public", binaryNames)
	key, inputs := must(groth16.ReadKey(files[0])), must(groth16.ReadInputs(files[2]))
	claims, causes := slices.Repeat([]groth16.Claim{{Proof: files[1], Inputs: inputs}}, 260), make([]error, 260)
	for _, k := range []int{0, 124, 125, 259} {
		claims[k].Inputs, causes[k] = []*big.Int{inputs[0], big.NewInt(12345)}, groth16.ErrWrongProof
	}
	claims[7].Proof, causes[7] = []byte("{}"), groth16.ErrSyntax
	claims[130].Inputs, causes[130] = []*big.Int{inputs[0], nil}, dodeca.ErrScalarRange
	claims[250].Inputs, causes[250] = nil, groth16.ErrInputCount
	seeded := make(chan []error)
	go func() { seeded <- key.VerifyManySeeded(claims, [32]byte{}) }()
	for _, verdicts := range [][]error{key.VerifyMany(claims), <-seeded} {
		holds(t, "each has its own", slices.EqualFunc(verdicts, causes, errors.Is))
	}
	holds(t, "no claims get no verdicts", len(key.VerifyMany(nil)) == 0)
}

func TestHugeFilesAreRefused(t *testing.T) {
	inputs := func(text string) error { return errorOf(groth16.ReadInputs([]byte(text))) }
	hasCause(t, inputs("["+strings.Repeat("0,", 100_000)+"0]"), groth16.ErrLimit)
	hasCause(t, inputs("["+strings.Repeat("9", 1<<20)+"]"), dodeca.ErrScalarRange)
	hasCause(t, inputs(strings.Repeat("[", 1<<20)), groth16.ErrSyntax)
	hasCause(t, errorOf(groth16.ReadKey(make([]byte, 64<<20+1))), groth16.ErrLimit)
	files := proversFiles("snarkjs", snarkjsNames)
	files[1] = append(files[1], bytes.Repeat([]byte(" "), 1<<20)...)
	hasCause(t, verdict(t, files), groth16.ErrLimit, "1 MiB")
}
