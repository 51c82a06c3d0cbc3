#!/bin/sh
# Runs a command with SSH_CONFIG naming a client configuration whose host `box` is this machine:
# sshd runs as the client's ProxyCommand, with throwaway keys, and listens on no port.
set -eu
sshd=$(PATH=$PATH:/usr/sbin:/sbin command -v sshd) || {
    echo "test-ssh needs OpenSSH's client and server, which make deps does not install" >&2
    exit 1
}
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
ssh-keygen -q -t ed25519 -N '' -f "$folder/host"
ssh-keygen -q -t ed25519 -N '' -f "$folder/user"
echo "box $(cat "$folder/host.pub")" > "$folder/known_hosts"
# As root, sshd insists on its privilege separation folder, which only its service would make.
[ "$(id -u)" -ne 0 ] || mkdir -p /run/sshd

cat > "$folder/sshd_config" <<END
HostKey $folder/host
AuthorizedKeysFile $folder/user.pub
AuthenticationMethods publickey
PermitRootLogin prohibit-password
PermitUserRC no
StrictModes no
UsePAM no
END
cat > "$folder/ssh_config" <<END
Host box
    ProxyCommand $sshd -i -f $folder/sshd_config -E $folder/sshd.log
    IdentityFile $folder/user
    IdentitiesOnly yes
    IdentityAgent none
    UserKnownHostsFile $folder/known_hosts
    GlobalKnownHostsFile /dev/null
    BatchMode yes
    RequestTTY force
    LogLevel ERROR
END
SSH_CONFIG=$folder/ssh_config "$@" || {
    cat "$folder/sshd.log" >&2
    exit 1
}
