package objects

import (
	"maps"

	"sigs.k8s.io/yaml"

	"heeler/wizard/internal/change"
)

// Fields are those of an object of any kind.
type Fields = map[string]any

// Cut is object cut down to the fields that pattern has. What object lacks is nil, as in a merge patch.
func Cut(object, pattern Fields) Fields {
	cut := Fields{}
	for name, wanted := range pattern {
		cut[name] = object[name]
		inner, isNested := object[name].(Fields)
		if innerPattern, wantsNested := wanted.(Fields); isNested && wantsNested {
			cut[name] = Cut(inner, innerPattern)
		}
	}
	return cut
}

// Diff compares two objects as YAML.
func Diff(before, after Fields) string {
	return change.Diff(asYAML(before), asYAML(after))
}

func asYAML(fields Fields) string {
	if fields == nil {
		return ""
	}
	text, _ := yaml.Marshal(fields) // They were read from JSON.
	return string(text)
}

// Merged is base with the fields of more laid over it, at every depth. Neither is changed.
func Merged(base, more Fields) Fields {
	merged := Fields{}
	maps.Copy(merged, base)
	for name, value := range more {
		inner, isNested := merged[name].(Fields)
		if innerMore, addsNested := value.(Fields); isNested && addsNested {
			value = Merged(inner, innerMore)
		}
		merged[name] = value
	}
	return merged
}
