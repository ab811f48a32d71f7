namespace RigForge
{
    internal sealed class RagdollScene
    {
        public void FixedStep(float deltaTime)
        {
        }

        public void Step(float deltaTime)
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
