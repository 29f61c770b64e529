// Writes the gnark files that the tests read. Every set-up is fresh, so each run gives new bytes.
//
//	cd tools/gnark_samples && go run . ../../tests/vectors/provers
package main

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"hash"
	"io"
	"os"
	"path/filepath"

	"github.com/consensys/gnark-crypto/ecc"
	"github.com/consensys/gnark/backend"
	"github.com/consensys/gnark/backend/groth16"
	bn254 "github.com/consensys/gnark/backend/groth16/bn254"
	"github.com/consensys/gnark/backend/plonk"
	"github.com/consensys/gnark/frontend"
	"github.com/consensys/gnark/frontend/cs/r1cs"
	"github.com/consensys/gnark/frontend/cs/scs"
	"github.com/consensys/gnark/test/unsafekzg"
	"golang.org/x/crypto/sha3"
)

// The circuit says that P = XY and S = X + Y. Each of `commits` names the values of one
// commitment, where C is the commitment before it.
type circuit struct {
	P, S    frontend.Variable `gnark:",public"`
	X, Y    frontend.Variable
	commits []string
}

var assignment = &circuit{P: 35, S: 12, X: 5, Y: 7}

func (c *circuit) Define(api frontend.API) error {
	api.AssertIsEqual(c.P, api.Mul(c.X, c.Y))
	api.AssertIsEqual(c.S, api.Add(c.X, c.Y))
	named := map[rune]frontend.Variable{'P': c.P, 'S': c.S, 'X': c.X, 'Y': c.Y}
	for _, names := range c.commits {
		var values []frontend.Variable
		for _, name := range names {
			values = append(values, named[name])
		}
		named['C'] = must(api.(frontend.Committer).Commit(values...))
		api.AssertIsDifferent(named['C'], c.X)
	}
	return nil
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func written(write func(io.Writer) (int64, error)) []byte {
	var buffer bytes.Buffer
	must(write(&buffer))
	return buffer.Bytes()
}

func save(folder string, files map[string][]byte) {
	folder = filepath.Join(os.Args[1], folder)
	check(os.MkdirAll(folder, 0o755))
	for name, data := range files {
		check(os.WriteFile(filepath.Join(folder, name), data, 0o644))
	}
}

// A proof that gnark accepts, in each form, and the proving key.
func prove(curve ecc.ID, commits ...string) (map[string][]byte, groth16.ProvingKey) {
	system := must(frontend.Compile(curve.ScalarField(), r1cs.NewBuilder, &circuit{commits: commits}))
	pk, vk, err := groth16.Setup(system)
	check(err)
	witness := must(frontend.NewWitness(assignment, curve.ScalarField()))
	proof, public := must(groth16.Prove(system, pk, witness)), must(witness.Public())
	check(groth16.Verify(proof, vk, public))
	files := map[string][]byte{
		"vk.bin": written(vk.WriteTo), "proof.bin": written(proof.WriteTo),
		"vk.raw": written(vk.WriteRawTo), "proof.raw": written(proof.WriteRawTo),
		"vk.json": must(json.Marshal(vk)), "proof.json": must(json.Marshal(proof)),
		"public.bin": written(public.WriteTo),
	}
	if proof, ok := proof.(*bn254.Proof); ok {
		files["proof.hex"] = []byte(hex.EncodeToString(proof.MarshalSolidity()))
	}
	return files, pk
}

// alternating is Keccak-256 for one commitment, and SHA-256 for the next.
type alternating struct {
	hash.Hash
	next hash.Hash
}

func (a *alternating) Reset() {
	a.Hash.Reset()
	a.Hash, a.next = a.next, a.Hash
}

// One key with two commitments, and a proof under each hash.
func underEachHash() map[string][]byte {
	field := ecc.BN254.ScalarField()
	system := must(frontend.Compile(field, r1cs.NewBuilder, &circuit{commits: []string{"XPS", "YSC"}}))
	pk, vk, err := groth16.Setup(system)
	check(err)
	witness := must(frontend.NewWitness(assignment, field))
	files := map[string][]byte{"vk.bin": written(vk.WriteTo)}
	for name, h := range map[string]hash.Hash{
		"default": nil, "keccak": sha3.NewLegacyKeccak256(), "sha256": sha256.New(),
		"mixed": &alternating{sha3.NewLegacyKeccak256(), sha256.New()},
	} {
		proof := must(groth16.Prove(system, pk, witness, backend.WithProverHashToFieldFunction(h)))
		check(groth16.Verify(proof, vk, must(witness.Public()), backend.WithVerifierHashToFieldFunction(h)))
		files[name+".bin"] = written(proof.WriteTo)
	}
	return files
}

func main() {
	save("gnark-hashes", underEachHash())
	for name, commits := range map[string][]string{
		"0": nil, "1-secret": {"X"}, "1-public": {"XS"},
		"2-secret": {"X", "Y"}, "2-public": {"XPS", "YSC"},
	} {
		files, _ := prove(ecc.BN254, commits...)
		save("gnark-"+name, files)
	}
	other, _ := prove(ecc.BLS12_381)
	save("gnark-bls12-381", other)
	other, _ = prove(ecc.BLS12_381, "XPS", "YSC")
	save("gnark-bls12-381-2-public", other)

	field := ecc.BN254.ScalarField()
	witness := must(frontend.NewWitness(assignment, field))
	_, provingKey := prove(ecc.BN254)
	system := must(frontend.Compile(field, scs.NewBuilder, &circuit{}))
	srs, lagrange, err := unsafekzg.NewSRS(system)
	check(err)
	pk, vk, err := plonk.Setup(system, srs, lagrange)
	check(err)
	proof := must(plonk.Prove(system, pk, witness))
	save("gnark-refused", map[string][]byte{
		"pk.bin": written(provingKey.WriteTo), "witness.bin": written(witness.WriteTo),
		"plonk-vk.bin": written(vk.WriteTo), "plonk-proof.bin": written(proof.WriteTo),
		"plonk-proof.raw": written(proof.WriteRawTo), "plonk-proof.json": must(json.Marshal(proof)),
	})
}
