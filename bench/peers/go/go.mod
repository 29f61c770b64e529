module dodeca/peers

go 1.26.8

require (
	github.com/cloudflare/bn256 v0.0.0-20180924194519-ae8f6a262a5a
	github.com/consensys/gnark-crypto v0.22.0
)

require (
	github.com/bits-and-blooms/bitset v1.25.0 // indirect
	golang.org/x/sys v0.48.0 // indirect
)
