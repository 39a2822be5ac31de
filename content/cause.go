package content

import (
	"heeler/content/cause"
)

// Severity says how much a finding matters.
type Severity string

// The severities, worst first.
const (
	Fail Severity = "fail"
	Warn Severity = "warn"
	Info Severity = "info"
)

// Cause is one thing that can be wrong, or a message known to be harmless.
type Cause struct {
	ID       cause.ID `yaml:"id"`
	Severity Severity `yaml:"severity"`
	// Title and Why have no placeholders, so that they read well in the catalogue.
	Title  Text     `yaml:"title"`
	Why    Text     `yaml:"why"`
	Fix    []Advice `yaml:"fix"`
	Verify Advice   `yaml:"verify"`
	// SymptomOf lists the causes under which this one is folded when both are found.
	SymptomOf []cause.ID `yaml:"symptom-of"`
	// LastResort causes stay off the screen once a fault has been found.
	LastResort bool `yaml:"last-resort"`
	// Flow confirms and fixes the cause, where heeler has one that does.
	Flow string `yaml:"flow"`
}

// Advice is one instruction, with its command if it has one.
type Advice struct {
	Text `yaml:",inline"`
	Run  Command `yaml:"run"`
	// Only limits the advice to these distributions, when the user's is known.
	Only []string `yaml:"only"`
	// If names values that must all be known, and Unless values of which none may be.
	If     Names `yaml:"if"`
	Unless Names `yaml:"unless"`
	// Versions limits the advice to a range, when the user's version is known.
	Versions *VersionRange `yaml:"versions"`
}

// VersionRange includes From and excludes Before; either may be empty.
type VersionRange struct {
	// Of is rancher, kubernetes or openshift.
	Of     string `yaml:"of"`
	From   string `yaml:"from"`
	Before string `yaml:"before"`
}
