asks: {type: flag}
declined: {type: flag}
key-changed: {type: flag}
key-unknown: {type: flag}
no-build: {type: flag}
not-linux: {type: flag}
ssh-config: {type: path}
ssh-host: {type: hosts}
ssh-user: {type: user}
stalled: {type: flag}
sudo-password: {type: secret}
sudo: {type: choice, values: ['yes', 'no']}
unresolved: {type: flag}
