package trust

import (
	"regexp"
	"strings"

	"heeler/probes/machine"
)

var margins = regexp.MustCompile(`(?m)^[\t\pZ]+|[\t\pZ]+$`)

// ReadPEM undoes what copying and joining do to certificates and keys: margins, and two markers run together.
func ReadPEM(m machine.Machine, path string) (string, error) {
	text, err := m.ReadText(path)
	return strings.ReplaceAll(margins.ReplaceAllString(text, ""), "----------", "-----\n-----"), err
}
