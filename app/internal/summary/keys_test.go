package summary_test

import (
	"fmt"
	"testing"

	"tokenrate/app/internal/summary"
)

func TestPanelsByFolderAreNamedForIt(t *testing.T) {
	c := collect(
		file("h100/tp2.json", run(t, 100, "")), file("h100/dp2.json", run(t, 120, "")),
		file("mi300/tp2.json", run(t, 140, "")), file("mi300/dp2.json", run(t, 160, "")),
	)
	c.Choices.Panel = "folder"
	const want = "tp2 · h100: –; dp2 · h100: –; tp2 · mi300: –; dp2 · mi300: –"
	s := c.Summarise()
	equal(t, "the series", shape(s), want)
	l, _ := s.Link(0)
	equal(t, "out of its link", shape(reopen(t, l.String())), want)
}

func TestFactorsAllowASettingCalledName(t *testing.T) {
	a, b := run(t, 100, "name:mine"), run(t, 120, "name:mine")
	a.Settings[0].IsUnlisted, b.Settings[0].IsUnlisted = true, true
	factors := collect(file("h100/r.json", a), file("mi300/r.json", b)).Summarise().Factors()
	equal(t, "the factors", fmt.Sprint(factors), "[{folder contender [h100 mi300]}]")
}

func TestALinkKeepsTheNameOfANumberedNamesake(t *testing.T) {
	s := collect(file("a.json",
		run(t, 100, "dataset:sharegpt"), run(t, 120, "dataset:random"), run(t, 140, ""),
	)).Summarise()
	const want = "vLLM · sharegpt: –; vLLM · random: –; vLLM (2) · sharegpt: –"
	equal(t, "the series", shape(s), want)
	l, _ := s.Link(0)
	equal(t, "out of its link", shape(reopen(t, l.String())), want)
}

func TestAChosenXNeedNotBeInTheFirstFile(t *testing.T) {
	c := collect(file("a.json", run(t, 100, "")), file("b.json", run(t, 120, "concurrency:8")))
	c.Choices.X = "concurrency"
	equal(t, "x", c.Summarise().X, summary.Users)
}
