package settings

import (
	"errors"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"heeler/probes/machine"
)

// unitFolders are in systemd's order: a file in an earlier one hides its namesake in a later one.
var unitFolders = []string{"/etc/systemd/system", "/run/systemd/system", "/usr/local/lib/systemd/system", "/usr/lib/systemd/system", "/lib/systemd/system"}

// Service is how systemd or OpenRC starts a program.
type Service struct {
	Name string
	// Path is empty unless the service is installed.
	Path string
	// Commands and Variables are in the order in which they are read. The last of a kind is in force.
	Commands  []Command
	Variables []Variable
	// Sources are the files that were read, and Faults those that could not be.
	Sources []string
	Faults  []Fault

	machine machine.Machine
}

// Command is a program with its arguments, and the file that gives them.
type Command struct {
	Words []string
	Path  string
}

// Variable is one of a service's environment, and the file that sets it.
type Variable struct{ Name, Value, Path string }

// Command is the one in force.
func (s Service) Command() Command {
	if len(s.Commands) == 0 {
		return Command{}
	}
	return s.Commands[len(s.Commands)-1]
}

// Variable is the one in force, or zero.
func (s Service) Variable(name string) Variable {
	for _, variable := range slices.Backward(s.Variables) {
		if variable.Name == name {
			return variable
		}
	}
	return Variable{}
}

// ReadService takes a service that is not installed to be the standard unit, to which its drop-ins will apply.
func ReadService(m machine.Machine, name, standard string) Service {
	s := Service{Name: name, machine: m}
	for _, folder := range unitFolders {
		if path := folder + "/" + name + ".service"; s.read(path) != "" {
			s.Path = path
			s.readUnit(s.read(path))
			return s
		}
	}
	if path := "/etc/init.d/" + name; s.read(path) != "" {
		s.Path = path
		s.readScript(path)
	} else {
		s.readUnit(standard)
	}
	return s
}

// read gives nothing for a file that is not there, or that is masked by a link to /dev/null.
func (s *Service) read(path string) string {
	if target, _ := s.machine.ReadLink(path); target == "/dev/null" {
		return ""
	}
	text, err := s.machine.ReadText(path)
	if s.note(path, err); err == nil && !slices.Contains(s.Sources, path) {
		s.Sources = append(s.Sources, path)
	}
	return text
}

func (s *Service) note(path string, err error) {
	if err != nil && !machine.IsAbsent(err) {
		s.Faults = append(s.Faults, Fault{Path: path, Err: err})
	}
}

// dropIns are applied by name, whichever folder they are in. Those for all services, or all with one prefix, count too.
func (s *Service) dropIns() []string {
	names := []string{s.Name + ".service.d"}
	for i := len(s.Name) - 1; i > 0; i-- {
		if s.Name[i] == '-' {
			names = append(names, s.Name[:i+1]+".service.d")
		}
	}
	byName := map[string]string{}
	for _, group := range [][]string{names, {"service.d"}} {
		for _, top := range unitFolders {
			for _, name := range group {
				folder := top + "/" + name
				entries, err := s.machine.ReadDir(folder)
				s.note(folder, err)
				for _, entry := range entries {
					if filepath.Ext(entry.Name()) == ".conf" && byName[entry.Name()] == "" {
						byName[entry.Name()] = filepath.Join(folder, entry.Name())
					}
				}
			}
		}
	}
	var paths []string
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		paths = append(paths, byName[name])
	}
	return paths
}

// readUnit follows systemd.exec(5): an empty assignment clears the list, and a file of variables overrules Environment=.
func (s *Service) readUnit(text string) {
	var files, unset []string
	specifiers := strings.NewReplacer("%%", "%", "%N", s.Name, "%p", s.Name, "%n", s.Name+".service")
	apply := func(path, text string) {
		for key, value := range serviceSection(text) {
			switch value = specifiers.Replace(value); {
			case key == "ExecStart" && value != "":
				s.Commands = append(s.Commands, Command{split(strings.TrimLeft(value, "-+!:")), path})
			case key == "Environment" && value == "":
				s.Variables = nil
			case key == "Environment":
				for _, word := range split(value) {
					name, value, _ := strings.Cut(word, "=")
					s.Variables = append(s.Variables, Variable{name, value, path})
				}
			case key == "EnvironmentFile" && value == "":
				files = nil
			case key == "EnvironmentFile":
				files = append(files, strings.TrimPrefix(value, "-"))
			case key == "UnsetEnvironment":
				unset = append(unset, split(value)...)
			}
		}
	}
	apply(s.Path, text)
	for _, path := range s.dropIns() {
		apply(path, s.read(path))
	}
	for _, pattern := range files {
		paths := []string{pattern}
		if strings.ContainsAny(pattern, "*?[") {
			var err error
			// systemd finds nothing for a malformed one either.
			if paths, err = s.machine.Glob(pattern); !errors.Is(err, filepath.ErrBadPattern) {
				s.note(pattern, err)
			}
		}
		for _, path := range paths {
			s.readVariables(path, false)
		}
	}
	s.Variables = slices.DeleteFunc(s.Variables, func(v Variable) bool { return slices.Contains(unset, v.Name) })
	for i, command := range s.Commands {
		s.Commands[i].Words = s.expand(command.Words)
	}
}

// readVariables returns the file's text. Unlike a shell, systemd passes over a line that starts with "export".
func (s *Service) readVariables(path string, byShell bool) string {
	text := s.read(path)
	for _, match := range assignment.FindAllStringSubmatch(text, -1) {
		if match[1] == "" || byShell {
			s.Variables = append(s.Variables, Variable{match[2], unquote(strings.TrimSpace(match[3])), path})
		}
	}
	return text
}

var sourced = regexp.MustCompile(`(?:^|[\s;])(?:\.|source|sourcex) +"?(/[^\s;"]+)`)

// readScript takes an OpenRC script's command, and the variables of the files that it sources.
func (s *Service) readScript(path string) {
	for _, match := range sourced.FindAllStringSubmatch(s.readVariables(path, true), -1) {
		s.readVariables(match[1], true)
	}
	s.Commands = []Command{{split(s.Variable("command").Value + " " + s.Variable("command_args").Value), path}}
}

var (
	wholeVariable = regexp.MustCompile(`^\$(\w+)$`)
	innerVariable = regexp.MustCompile(`\$\$|\$\{\w+\}`)
)

// expand follows systemd.service(5): $NAME on its own gives any number of words, and ${NAME} stays within its word.
func (s *Service) expand(words []string) []string {
	var expanded []string
	for _, word := range words {
		if match := wholeVariable.FindStringSubmatch(word); match != nil {
			expanded = append(expanded, split(s.Variable(match[1]).Value)...)
			continue
		}
		expanded = append(expanded, innerVariable.ReplaceAllStringFunc(word, func(use string) string {
			if use == "$$" {
				return "$"
			}
			return s.Variable(strings.Trim(use, "${}")).Value
		}))
	}
	return expanded
}
