package content

import "errors"

// Log is one place where a part of the system says what it is doing.
type Log struct {
	// Roles are the machine roles that have it.
	Roles []string `yaml:"roles"`
	Title Message  `yaml:"title"`
	// It is the journal of a systemd Unit, or Files, which are patterns.
	Unit  string   `yaml:"unit"`
	Files []string `yaml:"files"`
	// Whole files are configuration; of the others only the end is read.
	Whole bool `yaml:"whole"`
	// Run shows it to the user.
	Run Command `yaml:"run"`
}

// Logs says where each kind of machine keeps its logs.
func (c *Catalogue) Logs() ([]Log, error) {
	logs, err := Table[[]Log](c, "triage/logs.yaml")
	var p problems
	for _, log := range logs {
		c.checkMessage(&p, "logs", log.Title)
		if (log.Unit == "") == (log.Files == nil) || log.Run == "" {
			p.add("log "+log.Title.ID, "needs a command, and either a unit or files")
		}
	}
	return logs, errors.Join(err, errors.Join(p...))
}
