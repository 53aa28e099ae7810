from games.ai.match.command import main

if __name__ == "__main__":
    main(prog="python -m games.ai.match")
