from filelock import FileLock


def made_once(tmp_path_factory, worker_id, name, make):
    """A folder that `make(folder)` fills. Under xdist, the first worker to ask makes it for all."""
    base = tmp_path_factory.getbasetemp()
    folder = (base if worker_id == "master" else base.parent) / name
    with FileLock(folder.with_suffix(".lock")):
        if not folder.exists():
            make(folder)
    return folder
