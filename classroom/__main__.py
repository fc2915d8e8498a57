import gc

from classroom import no_console

# At Python's own threshold, a quarter of a start goes on looking for garbage among the modules.
gc.set_threshold(10_000)

with no_console.failures_shown():
    from classroom.cli.main import main

    if __name__ == "__main__":
        main()
