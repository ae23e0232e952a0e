package validate

import (
	"slices"
	"testing"
)

func TestSuppression(t *testing.T) {
	const mistake, ignore = "openshift_master_api_port=http", "# stocktake: ignore variable-type"
	for name, c := range map[string]struct{ lines, want []string }{
		"on the line above":     {lines: []string{ignore, mistake}},
		"with a reason":         {lines: []string{ignore + " -- our fork takes names", mistake}},
		"with a semicolon":      {lines: []string{"  ;stocktake:ignore variable-type", mistake}},
		"above more comments":   {lines: []string{ignore, "# more", mistake}},
		"too far above":         {[]string{ignore, "ansible_user=root", mistake}, []string{"10:21 warning unused-suppression", "12 error variable-type"}},
		"one of two is used":    {[]string{ignore + ", syntax", mistake}, []string{"10:36 warning unused-suppression: syntax"}},
		"misspelt":              {[]string{ignore + "s", mistake}, []string{"10 warning unused-suppression: did you mean variable-type?", "11 error variable-type"}},
		"without a rule":        {[]string{"# stocktake: ignore", mistake}, []string{"10 warning unused-suppression: names no rule", "11 error variable-type"}},
		"at the end of a line":  {[]string{"[lb]", "[lb:vars] " + ignore}, []string{"11 warning unused-suppression: end of a line"}},
		"before the file's end": {[]string{"ansible_user=root", ignore}, []string{"11 warning unused-suppression"}},
	} {
		t.Run(name, func(t *testing.T) { wantFindings(t, runOn(t, clusterINI("3.11", c.lines...), Options{}), c.want...) })
	}
}

func TestSuppressionCoversAWholeYAMLValue(t *testing.T) {
	const vars = "# stocktake: ignore variable-type\nopenshift_node_open_ports:\n  - 80\n  - 443\n"
	wantFindings(t, runOn(t, clusterINI("3.11"), Options{}, map[string]string{"group_vars/OSEv3.yml": vars}))
}

func TestSuppressionOfARuleThatDidNotRunIsNotReported(t *testing.T) {
	wantFindings(t, runOn(t, clusterINI("3.11", "# stocktake: ignore variable-type", "a=1"), Options{NoPack: true}))
}

func TestIgnoreOption(t *testing.T) {
	result := runOn(t, clusterINI("3.11", "openshift_master_api_port=http"), Options{Ignore: []string{"unused-suppression", "variable-type"}})
	wantFindings(t, result)
	if !slices.Equal(result.Ignored, []string{"variable-type"}) {
		t.Errorf("ignored %v", result.Ignored)
	}
}
