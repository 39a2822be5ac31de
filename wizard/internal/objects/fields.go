package objects

import "maps"

// Cut is object cut down to the fields that pattern has.
func Cut(object, pattern Fields) Fields { return sameFields(object, pattern) }

// Diff compares two objects as YAML.
func Diff(before, after Fields) string { return diff(before, after) }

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
