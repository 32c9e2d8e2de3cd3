package quantity

import (
	"math"
	"math/big"
	"testing"
)

func TestFractionsAgreeWithBigRationals(t *testing.T) {
	all := []fraction{{large: big.NewRat(7, 3)}, {large: new(big.Rat)}}
	words := []uint64{0, 1, 6, 1000, 1e9, 1e18, 1<<63 - 1, 1 << 63, math.MaxUint64}
	rats := []*big.Rat{big.NewRat(7, 3), new(big.Rat)}
	for _, num := range words {
		for _, den := range words[1:] {
			all = append(all, fraction{num: num, den: den})
			rats = append(rats, new(big.Rat).SetFrac(new(big.Int).SetUint64(num), new(big.Int).SetUint64(den)))
		}
	}
	for i, f := range all {
		for j, g := range all {
			a, b := rats[i], rats[j]
			check := func(operation string, got fraction, want *big.Rat) {
				if got.rat().String() != want.String() {
					t.Errorf("%v %s %v is %v, want %v", a, operation, b, got.rat(), want)
				}
			}
			check("+", f.plus(g), new(big.Rat).Add(a, b))
			check("×", f.times(g), new(big.Rat).Mul(a, b))
			if a.Cmp(b) >= 0 {
				check("−", f.minus(g), new(big.Rat).Sub(a, b))
			}
			if b.Sign() > 0 {
				check("/", f.times(g.inverse()), new(big.Rat).Quo(a, b))
			}
			if got := f.compare(g); got != a.Cmp(b) {
				t.Errorf("%v compares to %v as %d", a, b, got)
			}
		}
	}
}
