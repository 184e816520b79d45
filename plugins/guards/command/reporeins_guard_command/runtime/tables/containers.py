"""Containers and clusters."""

TABLE = {
    "command.container": """
docker|podman|nerdctl|finch:
    system prune|reset
    volume rm|remove|prune
    container prune
    image prune -a|--all
    rm|rmi|kill|stop $?
    container|image|network rm|remove|kill|stop $?
    rm|rmi -a|--all
    rm -v|--volumes
    compose down|rm -v|--volumes|--volume
    compose down --rmi=all
    compose up -V|--renew-anon-volumes
    stack|service|secret|node|machine rm|remove|down
    swarm leave
crictl rm|rmi|rmp -a|--all
docker-compose|podman-compose:
    down|rm -v|--volumes|--volume
    down --rmi=all
colima|limactl|multipass|lxc|incus delete|purge
""",
    "command.kubernetes": """
kubectl|oc|k|microk8s.kubectl:
    delete|drain|delete-project
    scale --replicas=0
    rollout undo
    replace --force
    apply --prune|--force
    taint ... *:noexecute
microk8s|k3s|minikube kubectl delete|drain
helm uninstall|delete|del|un|rollback
helmfile destroy|delete
kind|k3d|minikube|kops|eksctl|skaffold|kapp|clusterctl delete
k3d cluster delete
kubeadm|talosctl|microk8s reset
argocd app|appset|proj delete
argocd cluster rm
flux|istioctl|linkerd|cilium uninstall|delete
velero delete
velero backup|schedule delete
""",
}
