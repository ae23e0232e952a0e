package report

import (
	"io"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"stocktake/validate/check"
)

// These are the parts of SARIF 2.1.0 that findings fill.
type (
	sarifLog struct {
		Schema  string     `json:"$schema"`
		Version string     `json:"version"`
		Runs    []sarifRun `json:"runs"`
	}
	sarifRun struct {
		Tool struct {
			Driver sarifDriver `json:"driver"`
		} `json:"tool"`
		ColumnKind string        `json:"columnKind"`
		Results    []sarifResult `json:"results"`
	}
	sarifDriver struct {
		Name    string      `json:"name"`
		Version string      `json:"version"`
		Rules   []sarifRule `json:"rules"`
	}
	sarifRule struct {
		ID      string    `json:"id"`
		Summary sarifText `json:"shortDescription"`
		Why     sarifText `json:"fullDescription"`
		Fix     sarifText `json:"help"`
	}
	sarifResult struct {
		RuleID    string          `json:"ruleId"`
		RuleIndex int             `json:"ruleIndex"`
		Level     check.Severity  `json:"level"`
		Message   sarifText       `json:"message"`
		Locations []sarifLocation `json:"locations"`
	}
	sarifLocation struct {
		Physical struct {
			Artifact struct {
				URI string `json:"uri"`
			} `json:"artifactLocation"`
			Region sarifRegion `json:"region"`
		} `json:"physicalLocation"`
	}
	sarifRegion struct {
		StartLine   int `json:"startLine"`
		StartColumn int `json:"startColumn"`
		EndLine     int `json:"endLine,omitempty"`
		EndColumn   int `json:"endColumn,omitempty"`
	}
	sarifText struct {
		Text string `json:"text"`
	}
)

const sarifSchema = "https://raw.githubusercontent.com/oasis-tcs/sarif-spec/main/sarif-2.1/schema/sarif-schema-2.1.0.json"

// SARIF writes findings as a SARIF 2.1.0 log.
func SARIF(w io.Writer, findings []check.Finding, rules []*check.Rule, version string) error {
	// SARIF takes single braces for placeholders.
	braces := strings.NewReplacer("{", "{{", "}", "}}")
	text := func(words string) sarifText { return sarifText{braces.Replace(words)} }
	described := []sarifRule{}
	for _, rule := range rules {
		if slices.ContainsFunc(findings, func(f check.Finding) bool { return f.Rule == rule.Name }) {
			described = append(described, sarifRule{rule.Name, text(Plain(rule.Summary)), text(Plain(rule.Why)), text(Plain(rule.Fix))})
		}
	}
	run := sarifRun{ColumnKind: "unicodeCodePoints", Results: make([]sarifResult, len(findings))}
	run.Tool.Driver = sarifDriver{Name: "stocktake", Version: version, Rules: described}
	for i, f := range findings {
		run.Results[i] = sarifResult{
			RuleID: f.Rule, RuleIndex: slices.IndexFunc(described, func(rule sarifRule) bool { return rule.ID == f.Rule }),
			Level: f.Severity, Message: text(withHelp(f)), Locations: []sarifLocation{locationOf(f)},
		}
	}
	return writeJSON(w, sarifLog{Schema: sarifSchema, Version: "2.1.0", Runs: []sarifRun{run}})
}

// locationOf always has a line, without which GitHub shows no result.
func locationOf(f check.Finding) (location sarifLocation) {
	uri := url.URL{Path: filepath.ToSlash(f.Pos.File)}
	if filepath.IsAbs(f.Pos.File) {
		uri.Scheme, uri.Path = "file", "/"+strings.TrimPrefix(uri.Path, "/")
	}
	region := sarifRegion{StartLine: max(f.Pos.Line, 1), StartColumn: max(f.Pos.Column, 1)}
	if hasEnd(f) {
		region.EndLine, region.EndColumn = f.End.Line, max(f.End.Column, 1)
	}
	location.Physical.Artifact.URI, location.Physical.Region = uri.String(), region
	return location
}
