package summary_test

import "testing"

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
