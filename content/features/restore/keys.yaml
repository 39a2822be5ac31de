backup-hosts: {type: hosts}
has-objects: {type: flag}
include: {type: text}
into: {type: text}
restorable: {type: flag}
run: {type: text}
