import gc

from classroom import no_console

with no_console.failures_shown():
    # A third of a short command would go on looking for garbage among the modules, at the start and the exit.
    gc.disable()
    from classroom.cli.main import main

    gc.freeze()
    gc.set_threshold(10_000)
    gc.enable()

    if __name__ == "__main__":
        main()
