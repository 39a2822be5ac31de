package media

import (
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"heeler/content"
	"heeler/probes/openshift/plan"
)

// The templates of a machine's boot menu. Each boots from the disk unless the user chooses to install:
// the installer wipes its disk whenever it is started, and no loader can prove that a disk is empty.
const (
	syslinuxMenu = "openshift/pxelinux.cfg"
	grubMenu     = "openshift/grub.cfg"
)

var (
	// kernelLine is ISOLINUX's "append" or GRUB's "linux", for an entry that boots CoreOS.
	kernelLine  = regexp.MustCompile(`(?m)^[ \t]*(?:append|linux(?:efi|16)?)[ \t][^\r\n]*\bcoreos\.(?:inst|liveiso)[^\r\n]*`)
	entryStart  = regexp.MustCompile(`(?m)^[ \t]*(?:label|menuentry|submenu)[ \t]`)
	loadingLine = regexp.MustCompile(`(?m)^[ \t]*(?:kernel|append|(?:linux|initrd)(?:efi|16)?)[ \t][^\r\n]*`)
	serialLine  = regexp.MustCompile(`(?m)^serial[ \t].*\n`)
)

// menuData is what the templates fill in.
type menuData struct {
	plan.Node
	// Preamble sets up the loader's console and drivers.
	Preamble string
	// Installer are the lines that load the kernel and its initramfs.
	Installer []string
}

// Entries are a node's PXE menus, for BIOS and for UEFI. Each loader looks for a file named after the MAC.
func (k *Kit) Entries(catalogue *content.Catalogue, node plan.Node) ([]Menu, error) {
	name, arguments := "01-"+strings.ReplaceAll(node.MAC, ":", "-"), strings.Join(k.Arguments(node), " ")
	bios, err := content.Render(catalogue, syslinuxMenu, menuData{Node: node,
		Installer: []string{"KERNEL " + k.onTFTP(kernel), "APPEND initrd=" + k.onTFTP(initramfs) + " " + arguments}})
	if err != nil {
		return nil, err
	}
	uefi, err := content.Render(catalogue, grubMenu, menuData{Node: node,
		Installer: []string{"linux " + k.onTFTP(kernel) + " " + arguments, "initrd " + k.onTFTP(initramfs)}})
	return []Menu{{filepath.Join(k.TFTPFolder, "pxelinux.cfg", name), bios}, {filepath.Join(k.TFTPFolder, "grub.cfg-"+name), uefi}}, err
}

// ISOMenus replace those of the download in a node's own ISO.
func (k *Kit) ISOMenus(catalogue *content.Catalogue, node plan.Node) ([]Menu, error) {
	var menus []Menu
	for _, source := range k.Source.Menus {
		parts := entryStart.Split(source.Text, -1)
		coreOS := slices.IndexFunc(parts[1:], kernelLine.MatchString)
		if coreOS < 0 {
			continue // It only loads another menu.
		}
		template, data := grubMenu, menuData{Node: node, Preamble: parts[0]}
		if path.Base(source.Path) == "isolinux.cfg" {
			// The rest is for a graphical menu with a default of its own.
			template, data.Preamble = syslinuxMenu, serialLine.FindString(parts[0])
		}
		for _, line := range loadingLine.FindAllString(parts[1+coreOS], -1) {
			if kernelLine.MatchString(line) {
				line = withArguments(line, k.Arguments(node))
			}
			data.Installer = append(data.Installer, strings.TrimSpace(line))
		}
		text, err := content.Render(catalogue, template, data)
		if err != nil {
			return nil, err
		}
		menus = append(menus, Menu{source.Path, text})
	}
	return menus, nil
}

func withArguments(line string, arguments []string) string {
	present := strings.Fields(line)
	for _, argument := range arguments {
		if !slices.Contains(present, argument) {
			line += " " + argument
		}
	}
	return line
}

// kernelWords are those of every kernel line in the image.
func (i *ISO) kernelWords() []string {
	var words []string
	for _, menu := range i.Menus {
		words = append(words, strings.Fields(strings.Join(kernelLine.FindAllString(menu.Text, -1), " "))...)
	}
	return words
}

// argument is the first value of that name in the boot menus, or "".
func (i *ISO) argument(name string) string {
	for _, word := range i.kernelWords() {
		if value, found := strings.CutPrefix(word, name+"="); found {
			return value
		}
	}
	return ""
}
