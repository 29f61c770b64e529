package tests

import (
	"bytes"
	"crypto/hkdf"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"testing"

	sig "dodeca/go/bls"
	"dodeca/go/dodeca"
	gnark "github.com/consensys/gnark-crypto/ecc/bls12-381"
	"github.com/ethereum/go-ethereum/crypto"
)

// draft is a suite as the draft words it, on gnark's groups.
type draft struct {
	kind sig.Kind
	keys sig.Keys
}

func (draft) keyGen(seed, info []byte, r *big.Int) *big.Int {
	salt := sha256.Sum256([]byte("BLS-SIG-KEYGEN-SALT-"))
	uniform := must(hkdf.Key(sha256.New, slices.Concat(seed, []byte{0}), salt[:], string(info)+"\x00\x30", 48))
	return new(big.Int).Mod(new(big.Int).SetBytes(uniform), r)
}

func (d draft) publicKey(secret *big.Int) []byte {
	if d.keys == sig.KeysInG1 {
		key := new(gnark.G1Affine).ScalarMultiplicationBase(secret).Bytes()
		return key[:]
	}
	key := new(gnark.G2Affine).ScalarMultiplicationBase(secret).Bytes()
	return key[:]
}

// sign makes a signature if the purpose is "SIG", and a proof if it is "POP".
func (d draft) sign(purpose string, secret *big.Int, message []byte) []byte {
	ending := map[sig.Kind]string{sig.Basic: "NUL", sig.Aug: "AUG", sig.Pop: "POP"}[d.kind]
	tag := fmt.Appendf(nil, "BLS_%s_BLS12381G%d_XMD:SHA-256_SSWU_RO_%s_", purpose, 3-d.keys, ending)
	if d.kind == sig.Aug {
		message = slices.Concat(d.publicKey(secret), message)
	}
	if d.keys == sig.KeysInG1 {
		hash := must(gnark.HashToG2(message, tag))
		signature := hash.ScalarMultiplication(&hash, secret).Bytes()
		return signature[:]
	}
	hash := must(gnark.HashToG1(message, tag))
	signature := hash.ScalarMultiplication(&hash, secret).Bytes()
	return signature[:]
}

func is(t *testing.T, err, want error) {
	t.Helper()
	if !errors.Is(err, want) {
		t.Fatalf("got %v, want %v", err, want)
	}
}

func TestSchemesFollowTheDraft(t *testing.T) {
	for _, kind := range []sig.Kind{sig.Basic, sig.Aug, sig.Pop} {
		checkScheme(t, draft{kind, sig.KeysInG1})
		checkScheme(t, draft{kind, sig.KeysInG2})
	}
}

func checkScheme(t *testing.T, d draft) {
	s, scheme := newSource("bls12_381"), must(sig.New(d.kind, d.keys))
	var claims []sig.Claim
	var signers, repeaters []sig.Signed
	var keys []sig.Key
	var signatures, shared [][]byte
	for k := range 5 {
		seed, info, message := s.bytes(32+k), s.bytes(k), s.bytes(50*k)
		secret, theirs := must(scheme.KeyGen(seed, info)), d.keyGen(seed, info, s.r)
		sameBytes(t, must(secret.Bytes()), word(theirs))
		encoded, signature := must(scheme.PublicKey(secret)), must(scheme.Sign(secret, message))
		sameBytes(t, encoded, d.publicKey(theirs))
		sameBytes(t, signature, d.sign("SIG", theirs, message))

		key := []sig.Key{encoded, must(scheme.DecodeKey(encoded))}[k%2]
		is(t, scheme.Verify(key, message, signature), nil)
		is(t, scheme.Verify(key, append(message, 0), signature), sig.ErrWrongSignature)
		if proof, err := scheme.ProvePossession(secret); d.kind == sig.Pop {
			sameBytes(t, proof, d.sign("POP", theirs, encoded))
			is(t, scheme.VerifyPossession(key, proof), nil)
			is(t, scheme.VerifyPossession(key, must(scheme.Sign(secret, encoded))), sig.ErrWrongSignature)
		} else {
			is(t, err, sig.ErrOtherScheme)
			is(t, scheme.VerifyPossession(key, signature), sig.ErrOtherScheme)
		}
		claims = append(claims, sig.Claim{Key: key, Message: message, Signature: signature})
		signers, signatures = append(signers, sig.Signed{Key: key, Message: message}), append(signatures, signature)
		repeaters, shared = append(repeaters, sig.Signed{Key: key}), append(shared, must(scheme.Sign(secret, nil)))
		keys = append(keys, key)
	}

	sum, sharedSum := must(scheme.Aggregate(signatures)), must(scheme.Aggregate(shared))
	is(t, scheme.AggregateVerify(signers, sum), nil)
	is(t, scheme.AggregateVerify(signers[1:], sum), sig.ErrWrongSignature)
	is(t, scheme.AggregateVerify(repeaters, sharedSum), map[sig.Kind]error{sig.Basic: sig.ErrRepeatedMessage}[d.kind])
	if d.kind == sig.Pop {
		is(t, scheme.FastAggregateVerify(keys, nil, sharedSum), nil)
		is(t, scheme.FastAggregateVerify(keys[1:], nil, sharedSum), sig.ErrWrongSignature)
	} else {
		is(t, scheme.FastAggregateVerify(keys, nil, sharedSum), sig.ErrOtherScheme)
	}

	is(t, errorOf(scheme.VerifyMany(claims)), nil)
	claims[1].Signature, claims[2].Signature, claims[4].Key = signatures[2], signatures[1], nil
	verdicts, err := scheme.VerifyMany(claims)
	is(t, err, sig.ErrWrongSignature)
	holds(t, "each has its verdict", slices.Equal(verdicts, []error{nil, sig.ErrWrongSignature, sig.ErrWrongSignature, nil, dodeca.ErrLength}))
}

func TestWhatVerifiesNothing(t *testing.T) {
	scheme := must(sig.New(sig.Pop, sig.KeysInG1))
	secret := must(scheme.RandomKey())
	key, signature := must(scheme.PublicKey(secret)), must(scheme.Sign(secret, nil))
	infinity := append([]byte{0xc0}, make([]byte, 95)...)
	is(t, errorOf(scheme.DecodeKey(infinity[:48])), sig.ErrInfinity)
	is(t, errorOf(scheme.DecodeKey(append([]byte{0x80}, infinity[1:48]...))), dodeca.ErrNotInSubgroup)

	culprit := func(err error, want sig.Error) {
		t.Helper()
		var got *sig.Error
		holds(t, fmt.Sprint(err, " names the culprit"), errors.As(err, &got) && *got == want && errors.Is(err, want.Cause))
	}
	culprit(scheme.FastAggregateVerify([]sig.Key{key, sig.EncodedKey(infinity[:48])}, nil, signature), sig.Error{IsKey: true, Index: 1, Cause: sig.ErrInfinity})
	culprit(scheme.AggregateVerify([]sig.Signed{{Key: key}, {Key: key}}, nil), sig.Error{Cause: dodeca.ErrLength})
	culprit(errorOf(scheme.Aggregate([][]byte{signature, signature, nil})), sig.Error{Index: 2, Cause: dodeca.ErrLength})
	for _, missing := range []sig.Key{nil, sig.EncodedKey(nil), (*sig.DecodedKey)(nil), new(sig.DecodedKey)} {
		culprit(scheme.Verify(missing, nil, infinity), sig.Error{IsKey: true, Cause: dodeca.ErrLength})
	}

	is(t, errorOf(scheme.Aggregate(nil)), sig.ErrEmptyList)
	is(t, scheme.AggregateVerify(nil, infinity), sig.ErrEmptyList)
	is(t, scheme.FastAggregateVerify(nil, nil, infinity), sig.ErrEmptyList)
	is(t, errorOf(scheme.VerifyMany(nil)), sig.ErrEmptyList)

	decoded, onBN := must(scheme.DecodeKey(key)), must(sig.NewWithTag[eth](sig.Pop, sig.KeysInG1, dodeca.SHA256, []byte("TEST")))
	sameBytes(t, decoded.Bytes(), key)
	for _, other := range []*sig.Scheme{must(sig.New(sig.Pop, sig.KeysInG2)), onBN, {}} {
		verdicts, err := other.VerifyMany([]sig.Claim{{Key: decoded, Signature: signature}})
		holds(t, "another scheme refuses the key", err != nil && verdicts[0] != nil && other.Verify(decoded, nil, signature) != nil)
	}
	holds(t, "another curve refuses the secret", errorOf(onBN.Sign(secret, nil)) != nil)
	is(t, errorOf(sig.New(0, sig.KeysInG1)), sig.ErrUnknownScheme)
	is(t, errorOf(sig.NewWithTag[bls](sig.Pop, sig.KeysInG1, dodeca.SHA256, nil)), dodeca.ErrEmptyTag)
}

func TestSecretKeysAreCheckedWipedAndNeverPrinted(t *testing.T) {
	scheme := must(sig.New(sig.Basic, sig.KeysInG1))
	is(t, errorOf(scheme.DecodeSecretKey(make([]byte, 32))), sig.ErrZeroSecret)
	is(t, errorOf(scheme.DecodeSecretKey(word(dodeca.Order[bls]()))), dodeca.ErrScalarRange)
	is(t, errorOf(scheme.DecodeSecretKey([]byte{1})), dodeca.ErrLength)
	is(t, errorOf(scheme.KeyGen(make([]byte, 31), nil)), sig.ErrShortSeed)

	secret := must(scheme.DecodeSecretKey(bytes.Repeat([]byte{0x11}, 32)))
	holder := struct{ Public, private sig.SecretKey }{secret, secret}
	printed := func() (text string) {
		for _, verb := range []string{"%v", "%+v", "%#v", "%s", "%x", "%d", "%q"} {
			text += fmt.Sprintf(verb+verb+verb, secret, holder, &holder)
		}
		return text
	}
	before := printed()
	holds(t, "JSON refuses it", errorOf(json.Marshal(holder)) != nil)
	secret.Wipe()
	holds(t, "what is printed does not depend on the key", printed() == before)
	for _, gone := range []sig.SecretKey{holder.private, {}} {
		gone.Wipe()
		is(t, errorOf(gone.Bytes()), sig.ErrNoSecret)
		is(t, errorOf(scheme.Sign(gone, nil)), sig.ErrNoSecret)
	}
}

func TestSignedBytesMayLieBesidePointers(t *testing.T) {
	scheme := must(sig.New(sig.Pop, sig.KeysInG1))
	secret := must(scheme.RandomKey())
	block := &struct {
		parent    *int
		root      [32]byte
		key       [48]byte
		signature [96]byte
	}{parent: new(int), key: [48]byte(must(scheme.PublicKey(secret)))}
	block.signature = [96]byte(must(scheme.Sign(secret, block.root[:])))
	is(t, scheme.Verify(sig.EncodedKey(block.key[:]), block.root[:], block.signature[:]), nil)
}

func TestNoblesSignatures(t *testing.T) {
	for group, keys := range map[string]sig.Keys{"g1": sig.KeysInG2, "g2": sig.KeysInG1} {
		scheme, claims := must(sig.New(sig.Basic, keys)), []sig.Claim{}
		for _, line := range strings.Fields(string(publicVectors(t, "noble-bls/bls12-381-"+group+"-test-vectors.txt"))) {
			part := func(k int) []byte { return must(hex.DecodeString(strings.Split(line, ":")[k])) }
			secret := must(scheme.DecodeSecretKey(dodeca.ReduceScalar[bls](part(0)).Bytes()))
			sameBytes(t, must(scheme.Sign(secret, part(1))), part(2))
			claims = append(claims, sig.Claim{Key: must(scheme.PublicKey(secret)), Message: part(1), Signature: part(2)})
		}
		holds(t, "there are vectors", len(claims) > 100)
		is(t, errorOf(scheme.VerifyMany(claims)), nil)
	}
}

func TestDrandsBeaconForEthereum(t *testing.T) {
	beacon := parse[struct {
		Round     uint64
		DST       string
		Key       hexBytes `json:"public_key"`
		Signature hexBytes
	}](publicVectors(t, "drand-evmnet/beacon.json"))
	scheme := must(sig.NewWithTag[eth](sig.Basic, sig.KeysInG2, dodeca.Keccak256, []byte(beacon.DST)))
	for round, want := range map[uint64]error{beacon.Round: nil, beacon.Round + 1: sig.ErrWrongSignature} {
		message := crypto.Keccak256(binary.BigEndian.AppendUint64(nil, round))
		is(t, scheme.Verify(sig.EncodedKey(beacon.Key), message, beacon.Signature), want)
	}
}
