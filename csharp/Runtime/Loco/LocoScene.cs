namespace RigForge
{
    internal sealed class LocoScene
    {
        public void Move(float deltaTime)
        {
        }

        public void Lock(float deltaTime)
        {
        }

        public void RaiseEvents()
        {
        }

        public void Dispose()
        {
        }
    }
}
